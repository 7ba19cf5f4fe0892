/** The commands that check, try out and draft a policy. */
@NullMarked
package deliberate.internal.cli.policy;

import org.jspecify.annotations.NullMarked;
