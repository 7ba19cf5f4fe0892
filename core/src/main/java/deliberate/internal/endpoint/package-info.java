/** Reads tool calls that come over a wire, so that no server can read them otherwise. */
@NullMarked
package deliberate.internal.endpoint;

import org.jspecify.annotations.NullMarked;
