/** Takes Koog's tool calls through the gate, and carries their scope through its coroutines. */
@NullMarked
package deliberate.internal.agent.koog.hook;

import org.jspecify.annotations.NullMarked;
