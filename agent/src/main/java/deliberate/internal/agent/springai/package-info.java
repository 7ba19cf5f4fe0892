/** Where Spring AI is hooked. */
@NullMarked
package deliberate.internal.agent.springai;

import org.jspecify.annotations.NullMarked;
