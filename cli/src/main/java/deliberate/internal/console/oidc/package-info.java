/** Talking to an OpenID Connect provider. No other package names Nimbus. */
@NullMarked
package deliberate.internal.console.oidc;

import org.jspecify.annotations.NullMarked;
