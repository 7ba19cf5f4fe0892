/** Says what SQL would do, in any common dialect, without running it. */
@NullMarked
package deliberate.internal.sql;

import org.jspecify.annotations.NullMarked;
