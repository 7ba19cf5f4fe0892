/** The AWS SDK's client for Bedrock, in a loop that the application writes. */
@NullMarked
package deliberate.internal.agent.bedrock;

import org.jspecify.annotations.NullMarked;
