/** Puts calls to the bridge into the host's methods, and routes them to hooks. */
@NullMarked
package deliberate.internal.agent.weave;

import org.jspecify.annotations.NullMarked;
