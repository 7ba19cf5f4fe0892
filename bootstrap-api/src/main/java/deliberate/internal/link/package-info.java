/** How an application's copy of the API finds the JVM's one engine. */
@NullMarked
package deliberate.internal.link;

import org.jspecify.annotations.NullMarked;
