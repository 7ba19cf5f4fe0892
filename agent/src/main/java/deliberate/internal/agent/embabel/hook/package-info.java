/** Embabel's hooks. It is built for Java 21, so they reach its classes by reflection. */
@NullMarked
package deliberate.internal.agent.embabel.hook;

import org.jspecify.annotations.NullMarked;
