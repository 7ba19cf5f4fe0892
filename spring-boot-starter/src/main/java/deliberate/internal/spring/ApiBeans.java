package deliberate.internal.spring;

import deliberate.api.Approvals;
import deliberate.api.Deliberate;
import deliberate.api.Registration;
import deliberate.api.Rule;
import java.util.ArrayList;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Lazy;

/** Offers the API as beans, and puts the application's rule and handler beans in force. */
@AutoConfiguration
public class ApiBeans {
  @Bean
  @ConditionalOnMissingBean
  Approvals deliberateApprovals() {
    return Deliberate.approvals();
  }

  /** Never lazy: nothing asks for it, and a bad config must stop the application as it starts. */
  @Bean
  @Lazy(false)
  Registration deliberateRegistrations(
      ObjectProvider<Rule> rules, ObjectProvider<Approvals.Handler> handlers) {
    Approvals approvals = Deliberate.approvals();
    List<Rule> ownRules = rules.orderedStream().toList();
    List<Approvals.Handler> ownHandlers = handlers.orderedStream().toList();
    List<Registration> inForce = new ArrayList<>();
    ownRules.forEach(rule -> inForce.add(Deliberate.addRule(rule)));
    ownHandlers.forEach(handler -> inForce.add(approvals.onHold(handler)));
    return () -> inForce.forEach(Registration::close);
  }
}
