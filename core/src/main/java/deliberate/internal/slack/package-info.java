/** Held calls as messages in Slack, and the signed requests that Slack sends back. */
@NullMarked
package deliberate.internal.slack;

import org.jspecify.annotations.NullMarked;
