/** Reads the requests and answers of Converse and ConverseStream. */
@NullMarked
package deliberate.internal.agent.bedrock.hook;

import org.jspecify.annotations.NullMarked;
