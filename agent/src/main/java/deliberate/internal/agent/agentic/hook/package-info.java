/** Runs beside the host's LangChain4j agentic module. */
@NullMarked
package deliberate.internal.agent.agentic.hook;

import org.jspecify.annotations.NullMarked;
