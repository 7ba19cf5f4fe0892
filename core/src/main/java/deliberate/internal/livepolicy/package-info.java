/** Changes the policy of a running process, from its files or from versions in the store. */
@NullMarked
package deliberate.internal.livepolicy;

import org.jspecify.annotations.NullMarked;
