/** Ed25519 keys as OpenSSL stores them, and the signature on a run's seal. */
@NullMarked
package deliberate.internal.signing;

import org.jspecify.annotations.NullMarked;
