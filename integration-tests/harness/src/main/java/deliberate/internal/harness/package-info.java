/** What the integration tests share. */
@NullMarked
package deliberate.internal.harness;

import org.jspecify.annotations.NullMarked;
