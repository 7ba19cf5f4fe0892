/** Guards the tool runner, and reads the JSON that the SDK sends and receives. */
@NullMarked
package deliberate.internal.agent.anthropic.hook;

import org.jspecify.annotations.NullMarked;
