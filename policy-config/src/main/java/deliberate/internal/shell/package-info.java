/** Says which commands a shell line would run, without running it. */
@NullMarked
package deliberate.internal.shell;

import org.jspecify.annotations.NullMarked;
