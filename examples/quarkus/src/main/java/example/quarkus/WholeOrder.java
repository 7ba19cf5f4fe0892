package example.quarkus;

import io.quarkiverse.langchain4j.guardrails.ToolInputGuardrail;
import io.quarkiverse.langchain4j.guardrails.ToolInputGuardrailRequest;
import io.quarkiverse.langchain4j.guardrails.ToolInputGuardrailResult;
import jakarta.enterprise.context.ApplicationScoped;

/** Reads an amount of -1 as the order's total. The rules judge the call again once it changes. */
@ApplicationScoped
public class WholeOrder implements ToolInputGuardrail {
  private static final int TOTAL = 1200;

  @Override
  public ToolInputGuardrailResult validate(ToolInputGuardrailRequest request) {
    if (!request.arguments().matches("(?s).*\"amount\":\\s*-1\\s*[,}].*")) {
      return ToolInputGuardrailResult.success();
    }
    String whole = request.argumentsAsJson().put("amount", TOTAL).encode();
    return ToolInputGuardrailResult.successWith(
        request.executionRequest().toBuilder().arguments(whole).build());
  }
}
