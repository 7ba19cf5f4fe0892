/** LangChain4j's agentic workflows, in which many agents do one piece of work. */
@NullMarked
package deliberate.internal.agent.agentic;

import org.jspecify.annotations.NullMarked;
