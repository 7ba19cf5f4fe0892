/** The console's sessions, as its replicas share them. */
@NullMarked
package deliberate.internal.session;

import org.jspecify.annotations.NullMarked;
