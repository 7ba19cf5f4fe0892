/** An ordinary LangChain4j application. It imports nothing of Deliberate's. */
@NullMarked
package support;

import org.jspecify.annotations.NullMarked;
