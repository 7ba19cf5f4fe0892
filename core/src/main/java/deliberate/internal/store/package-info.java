/** Documents and transactions. What a document means is for the package that owns it. */
@NullMarked
package deliberate.internal.store;

import org.jspecify.annotations.NullMarked;
