/** Spring AI's hooks. They run beside the host's copy of it. */
@NullMarked
package deliberate.internal.agent.springai.hook;

import org.jspecify.annotations.NullMarked;
