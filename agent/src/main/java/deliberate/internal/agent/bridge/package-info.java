/** What woven code calls. It is defined in the bootstrap loader, which every class can see. */
@NullMarked
package deliberate.internal.agent.bridge;

import org.jspecify.annotations.NullMarked;
