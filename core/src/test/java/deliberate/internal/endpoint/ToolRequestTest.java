package deliberate.internal.endpoint;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import deliberate.internal.capture.Capture;
import deliberate.internal.config.ConfigLoader;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ToolRequestTest {
  private final Capture capture =
      new Capture(ConfigLoader.parse("capture: {mode: strict}", Path.of(".")).capture());

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'name':'refund','arguments':{'amount':9}}",
        " {'tool':'refund',\r\n'id':4,'arguments':{'amount':9}}\n",
        "{'name':'refund','tool':'refund','arguments':'{\\'amount\\':9}'}",
        "{'n\\u0061me':'refund','arguments':{'amount':9}}"
      })
  void aCallIsReadAndPassedOnAsItCame(String body) throws Exception {
    ToolRequest request = read(body);
    assertThat(request.tool()).isEqualTo("refund");
    assertThat(request.sent().recorded()).isEqualTo(Map.of("amount", 9L));
    assertThat(request.json()).isEqualTo(body.replace('\'', '"'));
  }

  @Test
  void onlyTheDeliberationIsTakenOut() throws Exception {
    ToolRequest request =
        read("{'name':'a', 'arguments':{'x':9e3,'_deliberation':'why','y':'\\ud800'}}");
    assertThat(request.sent().deliberation().reasoning()).isEqualTo("why");
    assertThat(request.json().replace('"', '\''))
        .isEqualTo("{'name':'a', 'arguments':{'x':9e3,'y':'\\ud800'}}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{}",
        "name=wipe",
        "[{'name':'wipe'}]",
        "{'name':'ping'}{'name':'wipe'}",
        "{'name':'ping','tool':'wipe'}",
        "{'name':'ping','name':'wipe'}",
        "{'name':'ping','Tool':'wipe'}",
        "{'name':'ping','name\\u0000':'wipe'}",
        "{'name':['wipe']}",
        "{'name':'wipe '}",
        "{'name':'a','argumentſ':{'amount':9000}}",
        "{'name':'a','args':{'amount':9000}}",
        "{'name':'a','arguments':{},'amount':9000}",
        "{'name':'a','payload':{'amount':9000}}",
        "{'name':'a','id':{'amount':9000}}",
        "{'name':'a','arguments':[9000]}",
        "{'name':'a','arguments':{'amount':1,'amount':9000}}",
        "{'name':'a','arguments':{'to':[{'amount':1,'Amount':9000}]}}"
      })
  void aBodyThatAServerMightReadOtherwiseIsRefused(String body) {
    assertThatThrownBy(() -> read(body)).isInstanceOf(UnreadableRequestException.class);
  }

  @Test
  void otherEncodingsAndOversizedBodiesAreRefused() {
    assertThatThrownBy(() -> ToolRequest.read("{\"name\":\"a\"}".getBytes(UTF_16), capture))
        .hasMessageContaining("UTF-8");
    assertThatThrownBy(
            () -> ToolRequest.read(new byte[UnambiguousJson.MAX_REQUEST_BYTES + 1], capture))
        .hasMessageContaining("16 MiB");
  }

  private ToolRequest read(String body) throws UnreadableRequestException {
    return ToolRequest.read(body.replace('\'', '"').getBytes(UTF_8), capture);
  }
}
