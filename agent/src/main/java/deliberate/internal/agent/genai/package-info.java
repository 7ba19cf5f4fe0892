/** Where the Google GenAI SDK is hooked. */
@NullMarked
package deliberate.internal.agent.genai;

import org.jspecify.annotations.NullMarked;
