/** Starts the engine and hooks the host. */
@NullMarked
package deliberate.internal.agent;

import org.jspecify.annotations.NullMarked;
