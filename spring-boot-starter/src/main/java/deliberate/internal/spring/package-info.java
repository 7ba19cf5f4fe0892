@NullMarked
package deliberate.internal.spring;

import org.jspecify.annotations.NullMarked;
