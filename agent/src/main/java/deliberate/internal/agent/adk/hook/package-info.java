/** The hooks that run inside Google ADK. */
@NullMarked
package deliberate.internal.agent.adk.hook;

import org.jspecify.annotations.NullMarked;
