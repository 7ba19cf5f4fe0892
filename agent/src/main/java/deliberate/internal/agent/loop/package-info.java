/** What the hooks in model SDKs share, where the tool loop may be the application's own code. */
@NullMarked
package deliberate.internal.agent.loop;

import org.jspecify.annotations.NullMarked;
