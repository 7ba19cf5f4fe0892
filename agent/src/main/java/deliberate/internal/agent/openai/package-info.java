/** The official OpenAI SDK, in a loop that the application writes. */
@NullMarked
package deliberate.internal.agent.openai;

import org.jspecify.annotations.NullMarked;
