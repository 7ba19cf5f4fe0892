/** The explicit API. It behaves the same under the agent and as a plain library. */
@NullMarked
package deliberate.api;

import org.jspecify.annotations.NullMarked;
