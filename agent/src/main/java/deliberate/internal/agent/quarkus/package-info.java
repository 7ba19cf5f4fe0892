/** Quarkus LangChain4j, whose AI services have a loop and executors of their own. */
@NullMarked
package deliberate.internal.agent.quarkus;

import org.jspecify.annotations.NullMarked;
