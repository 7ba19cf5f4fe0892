/** What a process has hooked and what it cannot guard, kept where {@code doctor} finds it. */
@NullMarked
package deliberate.internal.coverage;

import org.jspecify.annotations.NullMarked;
