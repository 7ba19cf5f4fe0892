/**
 * The explicit API. It behaves the same under the agent and as a plain library.
 *
 * <p>A later release may add components to a record and methods to an interface that is not
 * functional, so use no record patterns and implement only the functional interfaces.
 */
@NullMarked
package deliberate.api;

import org.jspecify.annotations.NullMarked;
