package deliberate.internal.spring;

import jakarta.servlet.DispatcherType;
import jakarta.servlet.Filter;
import java.util.List;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.web.servlet.FilterRegistrationBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Lazy;
import org.springframework.core.env.Environment;

/** Puts the filter on the paths of {@code deliberate.tool-endpoints}. */
@AutoConfiguration
public class ToolEndpointBeans {
  private static final String PROPERTY = "deliberate.tool-endpoints";

  /** After Spring Security's chain, at -100, so that the user is known. */
  private static final int ORDER = 0;

  private ToolEndpointBeans() {}

  private static List<String> paths(Environment environment) {
    return Binder.get(environment).bind(PROPERTY, Bindable.listOf(String.class)).orElse(List.of());
  }

  /** A servlet container takes any other pattern as an exact path, which would guard nothing. */
  private static String pattern(String path) {
    String pattern = path.strip().replaceFirst("/\\*\\*$", "/*");
    if (!pattern.matches("/[^*{}?]*(/\\*)?|/\\*") || pattern.equals("/")) {
      String fix = "must be a path such as /tools, or end in /* as /tools/* does";
      throw new IllegalArgumentException(PROPERTY + ": \"" + path + "\" " + fix);
    }
    return pattern;
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
  static class OnServlets {
    @Bean
    FilterRegistrationBean<Filter> deliberateToolEndpoints(Environment environment) {
      List<String> patterns = paths(environment).stream().map(ToolEndpointBeans::pattern).toList();
      FilterRegistrationBean<Filter> filter =
          new FilterRegistrationBean<>(new ToolEndpointFilter());
      filter.setEnabled(!patterns.isEmpty());
      filter.setUrlPatterns(patterns);
      filter.setDispatcherTypes(
          DispatcherType.REQUEST,
          DispatcherType.FORWARD,
          DispatcherType.INCLUDE,
          DispatcherType.ASYNC);
      filter.setOrder(ORDER);
      return filter;
    }
  }

  @Lazy(false)
  @Configuration(proxyBeanMethods = false)
  @ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
  static class OnWebFlux {
    OnWebFlux(Environment environment) {
      if (!paths(environment).isEmpty()) {
        throw new IllegalStateException(
            PROPERTY + " needs a servlet container; put deliberate proxy in front of WebFlux");
      }
    }
  }
}
