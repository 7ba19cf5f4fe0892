/** The official Anthropic SDK: its tool runner, and loops that the application writes. */
@NullMarked
package deliberate.internal.agent.anthropic;

import org.jspecify.annotations.NullMarked;
