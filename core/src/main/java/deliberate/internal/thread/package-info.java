/** Background threads that keep nothing of the host's alive. */
@NullMarked
package deliberate.internal.thread;

import org.jspecify.annotations.NullMarked;
