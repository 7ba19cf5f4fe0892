/** RFC 3161 timestamps, by which a third party says that a checkpoint existed at a time. */
@NullMarked
package deliberate.internal.timestamp;

import org.jspecify.annotations.NullMarked;
