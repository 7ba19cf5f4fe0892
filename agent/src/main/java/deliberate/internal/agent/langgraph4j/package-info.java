/** LangGraph4j, which drives LangChain4j's models and tools with a loop of its own. */
@NullMarked
package deliberate.internal.agent.langgraph4j;

import org.jspecify.annotations.NullMarked;
