/** The hooks that run inside the Google GenAI SDK, whose types Google ADK uses too. */
@NullMarked
package deliberate.internal.agent.genai.hook;

import org.jspecify.annotations.NullMarked;
