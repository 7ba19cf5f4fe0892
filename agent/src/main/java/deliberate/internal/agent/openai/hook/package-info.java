/** Reads the JSON that the SDK sends and receives, which its typed layers all share. */
@NullMarked
package deliberate.internal.agent.openai.hook;

import org.jspecify.annotations.NullMarked;
