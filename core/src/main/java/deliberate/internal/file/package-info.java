/** Files that only their owner can read, and that grow by whole lines. */
@NullMarked
package deliberate.internal.file;

import org.jspecify.annotations.NullMarked;
