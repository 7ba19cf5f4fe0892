/** Where runs are, and reading their lines as typed records. */
@NullMarked
package deliberate.internal.record;

import org.jspecify.annotations.NullMarked;
