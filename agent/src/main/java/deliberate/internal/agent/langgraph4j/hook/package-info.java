/** Runs beside the host's LangGraph4j. */
@NullMarked
package deliberate.internal.agent.langgraph4j.hook;

import org.jspecify.annotations.NullMarked;
