/** State that processes share: documents changed in transactions, and what is built on them. */
@NullMarked
package deliberate.internal.store;

import org.jspecify.annotations.NullMarked;
