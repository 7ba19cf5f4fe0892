/** LangChain4j's hooks. They run beside the host's copy of it. */
@NullMarked
package deliberate.internal.agent.langchain4j.hook;

import org.jspecify.annotations.NullMarked;
