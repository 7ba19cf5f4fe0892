/** Runs beside the host's Quarkus LangChain4j. */
@NullMarked
package deliberate.internal.agent.quarkus.hook;

import org.jspecify.annotations.NullMarked;
