/** LangChain4j. */
@NullMarked
package deliberate.internal.agent.langchain4j;

import org.jspecify.annotations.NullMarked;
