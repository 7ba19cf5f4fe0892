package deliberate.internal.redaction;

import static org.assertj.core.api.Assertions.assertThat;

import deliberate.internal.config.ConfigLoader;
import deliberate.internal.json.Json;
import deliberate.internal.json.JsonException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedactionTest {
  // Put together here, so that no scanner takes this file for a leak.
  private static final String BODY = "Zx9Qm2Lp8Rt4Vb6Nc1Kd7Hs3Wf5Yg0Ja2Ue4Io6";

  private static final Redactor REDACTOR =
      new Redactor(
          ConfigLoader.parse("redact: {keys: [ssn], patterns: ['CARD-\\d+']}", Path.of(""))
              .redact());

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          use sk-proj-BODY.                          | use X.
          token is ghp_BODY, thanks                  | token is X, thanks
          /bot-xoxb-BODY/send                        | /bot-X/send
          eyJBODY.eyJBODY.BODY                       | X
          postgres://app:p@ss:w0rd@db:5432/shop      | postgres://app:X@db:5432/shop
          https://host/a?api_key=abc123&page=2       | https://host/a?api_key=X&page=2
          curl -H 'Authorization: Bearer abc' url    | curl -H 'Authorization: Bearer X' url
          curl -u admin:hunter2 url                  | curl -u admin:X url
          PGPASSWORD=hunter2 psql; ls                | PGPASSWORD=X psql; ls
          mysql --password hunter2 shop              | mysql --password X shop
          {"clientSecret": "two words", "a": 1,}     | {"clientSecret": "X", "a": 1,}
          "{\\"password\\":\\"hunter2\\"}"           | "{\\"password\\":\\"X\\"}"
          ALTER USER a PASSWORD 'hunter2'            | ALTER USER a PASSWORD 'X'
          ssn: 078-05-1120 and CARD-4111             | ssn: X and X
          """)
  void secretsAreFoundByShape(String text, String expected) {
    Redaction redaction = REDACTOR.begin();
    assertThat(redaction.text(text.replace("BODY", BODY)))
        .isEqualTo(expected.replace("X", Redaction.MARK));
    assertThat(redaction.found()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "max_tokens=100 next_page_token=abc PWD=/home/app",
        "the sk-learn-compatible-estimator in ASIA_PACIFIC_REGION_NAME",
        "https://host:8080/mail?to=a@b.example",
        "docker run -u 1000:1000 image",
        "TOKEN=$(cat file); PASSWORD=\"$(rm -rf data)\" SECRET=${SECRET}",
        "Reset your password by Friday",
        "-----BEGIN PUBLIC KEY-----\nMCowBQYDK2VwAyEA\n-----END PUBLIC KEY-----"
      })
  void otherTextIsLeftAlone(String text) {
    Redaction redaction = REDACTOR.begin();
    assertThat(redaction.text(text)).isEqualTo(text);
    assertThat(redaction.found()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\\n", " ", "\n    "})
  void aPrivateKeyIsHiddenHoweverItsLinesEnd(String end) {
    String key =
        String.join(
            end,
            "-----BEGIN RSA PRIVATE KEY-----",
            BODY + "+/",
            BODY,
            "Qm2==",
            "-----END RSA PRIVATE KEY-----");
    assertThat(REDACTOR.begin().text(key + " done"))
        .isEqualTo(
            "-----BEGIN RSA PRIVATE KEY-----"
                + Redaction.MARK
                + "-----END RSA PRIVATE KEY----- done");
  }

  @Test
  void valuesAreHiddenByKeyAtAnyDepthAndThenInLaterText() throws JsonException {
    Redaction redaction = REDACTOR.begin();
    Object clean =
        redaction.value(
            Json.parse(
                """
                {"user": {"newPassword": "hunter2", "SSN": 78051120, "has_password": true},
                 "headers": [{"name": "X-Api-Key", "value": "abcdef"}], "argv": ["--token", "t0k3n"]}
                """));
    assertThat(Json.write(clean).replace(Redaction.MARK, "X"))
        .isEqualTo(
            "{\"user\":{\"newPassword\":\"X\",\"SSN\":\"X\",\"has_password\":true},"
                + "\"headers\":[{\"name\":\"X-Api-Key\",\"value\":\"X\"}],\"argv\":[\"--token\",\"X\"]}");
    assertThat(redaction.text("I set it to hunter2")).isEqualTo("I set it to " + Redaction.MARK);
  }

  private static Redaction under(String config) {
    return new Redactor(ConfigLoader.parse(config, Path.of("")).redact()).begin();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"n":"4111 1111 1111 1111"}                       | {"n":"X"}
          {"n":4111111111111111}                            | {"n":"X"}
          {"q":"c=4111%201111%201111%201111&d"}             | {"q":"c=X&d"}
          {"n":"4111&nbsp;1111&nbsp;1111&nbsp;1111"}        | {"n":"X"}
          {"note":"mine is 536-22-1234."}                   | {"note":"mine is X."}
          {"customerSsn":[536221234,"536221235"]}           | {"customerSsn":["X","X"]}
          {"name":"ssn","value":"536221234"}                | {"name":"ssn","value":"X"}
          {"4111111111111111":1,"5555555555554444":2}       | {"X":1,"X 1":2}
          {"order_id":4111111111111111,"n":536221234}       | {"order_id":4111111111111111,"n":536221234}
          {"n":"4111111111111112","to":"a@example.com"}     | {"n":"4111111111111112","to":"a@example.com"}
          """)
  void cardAndSocialSecurityNumbersAreHiddenByDefault(String json, String expected)
      throws JsonException {
    Redaction redaction = under("mode: enforce");
    assertThat(Json.write(redaction.value(Json.parse(json))))
        .isEqualTo(expected.replace("X", Redaction.MARK));
    assertThat(redaction.found()).isEqualTo(expected.contains("X"));
  }

  @Test
  void kindsReplaceTheDefaultButSecretsStayHidden() {
    String text = "4111111111111111 a@example.com password=hunter2";
    assertThat(under("redact: {kinds: []}").text(text))
        .isEqualTo("4111111111111111 a@example.com password=[REDACTED]");
    assertThat(under("redact: {kinds: Email}").text(text))
        .isEqualTo("4111111111111111 [REDACTED] password=[REDACTED]");
  }

  @Test
  void numbersKnownOnlyByTheirFieldAreHiddenInLaterTextAndLeaveRoomForSecrets() {
    Redaction redaction = under("mode: enforce");
    redaction.value(Map.of("ssn", IntStream.range(536221200, 536221300).boxed().toList()));
    redaction.value(Map.of("password", "hunter2"));
    assertThat(redaction.text("536221200 has hunter2")).isEqualTo("[REDACTED] has [REDACTED]");
  }

  @Property(tries = 2_000, seed = "17")
  void aTokenNeverSurvivesWhateverSurroundsIt(
      @ForAll("noise") String before, @ForAll("noise") String after) {
    assertThat(REDACTOR.begin().text(before + " ghp_" + BODY + " " + after)).doesNotContain(BODY);
  }

  @Provide
  Arbitrary<String> noise() {
    return Arbitraries.of(
            List.of(
                "password",
                "=",
                ":",
                " ",
                "\"",
                "'",
                "\\",
                "://",
                "@",
                "$(",
                "`",
                "$A",
                "-u",
                "Bearer ",
                "\n",
                "a",
                "--token",
                "-----BEGIN PRIVATE KEY-----"))
        .list()
        .ofMaxSize(8)
        .map(parts -> String.join("", parts));
  }
}
