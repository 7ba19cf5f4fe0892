/** Export packs: writing, signing and verifying them, and their keys. */
@NullMarked
package deliberate.internal.export;

import org.jspecify.annotations.NullMarked;
