/** The Spring Boot starter. Applications meet it as beans and properties, never as classes. */
@NullMarked
package deliberate.internal.spring;

import org.jspecify.annotations.NullMarked;
