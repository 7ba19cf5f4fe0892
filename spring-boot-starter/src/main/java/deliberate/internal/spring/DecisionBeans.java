package deliberate.internal.spring;

import deliberate.api.Registration;
import deliberate.decision.Capability;
import deliberate.decision.DecisionDefinition;
import deliberate.decision.DecisionProvider;
import deliberate.decision.Decisions;
import deliberate.decision.ProviderRouter;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;

/** Offers {@link Decisions}, made of the application's own beans. */
@AutoConfiguration
public class DecisionBeans {
  private static final String MODEL_BEAN = "decisionModel";

  @Bean
  @ConditionalOnMissingBean
  Decisions deliberateDecisions(ListableBeanFactory beans) {
    Decisions.Builder builder = Decisions.builder();
    beans.getBeansOfType(DecisionDefinition.class).values().forEach(builder::define);
    beans.getBeansOfType(Capability.class).forEach(builder::capability);
    beans.getBeansOfType(DecisionProvider.class).values().forEach(builder::provider);
    if (beans.containsBean(MODEL_BEAN)) {
      builder.model(beans.getBean(MODEL_BEAN, DecisionProvider.class));
    }
    beans.getBeanProvider(ProviderRouter.class).ifAvailable(builder::router);
    return builder.build();
  }

  /** An application with capabilities acts on the answers that people give in the inbox. */
  @Bean
  @Lazy(false)
  Registration deliberateAnsweredDecisions(
      ListableBeanFactory beans, ObjectProvider<Decisions> decisions) {
    return beans.getBeanNamesForType(Capability.class).length == 0
        ? () -> {}
        : decisions.getObject().resumeWhenAnswered();
  }
}
