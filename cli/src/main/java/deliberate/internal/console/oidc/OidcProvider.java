package deliberate.internal.console.oidc;

import static com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod.CLIENT_SECRET_BASIC;
import static com.nimbusds.oauth2.sdk.auth.ClientAuthenticationMethod.CLIENT_SECRET_POST;
import static deliberate.internal.console.oidc.ProviderException.refused;
import static deliberate.internal.console.oidc.ProviderException.unavailable;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.ImmutableJWKSet;
import com.nimbusds.jose.proc.BadJOSEException;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jwt.JWT;
import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.AuthorizationGrant;
import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.GeneralException;
import com.nimbusds.oauth2.sdk.RefreshTokenGrant;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.auth.ClientAuthentication;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.http.HTTPResponse;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.token.BearerAccessToken;
import com.nimbusds.oauth2.sdk.token.RefreshToken;
import com.nimbusds.openid.connect.sdk.AuthenticationRequest;
import com.nimbusds.openid.connect.sdk.Nonce;
import com.nimbusds.openid.connect.sdk.OIDCTokenResponseParser;
import com.nimbusds.openid.connect.sdk.UserInfoRequest;
import com.nimbusds.openid.connect.sdk.claims.IDTokenClaimsSet;
import com.nimbusds.openid.connect.sdk.op.OIDCProviderMetadata;
import com.nimbusds.openid.connect.sdk.token.OIDCTokens;
import com.nimbusds.openid.connect.sdk.validators.IDTokenValidator;
import deliberate.internal.config.OidcConfig;
import deliberate.internal.console.oidc.ProviderAccount.Claims;
import java.io.IOException;
import java.net.URI;
import java.text.ParseException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The code flow with PKCE, through Nimbus. Every method may throw {@link ProviderException}. */
public final class OidcProvider {
  private static final int PATIENCE_MILLIS = 10_000;

  /** Some providers refuse a request for a scope that they do not know. */
  private static final List<String> IF_OFFERED = List.of("groups", "offline_access");

  private final OidcConfig config;
  private final ClientID client;
  private final URI callback;
  private volatile @Nullable OIDCProviderMetadata discovered;

  /** Someone who has just signed in. */
  public record SignedIn(ProviderAccount account, ProviderTokens tokens) {}

  private interface Conversation<T> {
    T with(OIDCProviderMetadata provider) throws IOException, GeneralException, ParseException;
  }

  /** Connects to nothing, so that the console starts while its provider is down. */
  public OidcProvider(OidcConfig config, URI callback) {
    this.config = config;
    this.callback = callback;
    client = new ClientID(config.clientId());
  }

  /** Where to send the browser. */
  public URI address(SignInAttempt attempt) {
    return talk(
        provider ->
            new AuthenticationRequest.Builder(ResponseType.CODE, scope(provider), client, callback)
                .endpointURI(provider.getAuthorizationEndpointURI())
                .state(new State(attempt.state()))
                .nonce(new Nonce(attempt.nonce()))
                .codeChallenge(new CodeVerifier(attempt.verifier()), CodeChallengeMethod.S256)
                .build()
                .toURI());
  }

  /** Redeems the code with which the browser came back. */
  public SignedIn finish(SignInAttempt attempt, String code) {
    var verifier = new CodeVerifier(attempt.verifier());
    var grant = new AuthorizationCodeGrant(new AuthorizationCode(code), callback, verifier);
    return talk(
        provider -> {
          OIDCTokens tokens = redeem(provider, grant);
          if (tokens.getIDToken() == null) {
            throw refused("the provider gave no ID token");
          }
          IDTokenClaimsSet id = validate(provider, tokens.getIDToken(), new Nonce(attempt.nonce()));
          String access = tokens.getAccessToken().getValue();
          String subject = id.getSubject().getValue();
          Claims claims = claims(provider, subject, id.toJSONObject(), access);
          return new SignedIn(
              ProviderAccount.of(subject, claims, config),
              new ProviderTokens(access, refreshOf(tokens), id.getExpirationTime().toInstant()));
        });
  }

  /**
   * Asks what the provider now says of someone.
   *
   * @param renewed is given new tokens at once, since the old ones may be spent even if this throws
   */
  public ProviderAccount recheck(
      ProviderAccount account, ProviderTokens held, Consumer<ProviderTokens> renewed) {
    return talk(
        provider -> {
          String access = held.access();
          Map<String, Object> id = Map.of();
          if (held.refresh() != null) {
            var grant = new RefreshTokenGrant(new RefreshToken(held.refresh()));
            OIDCTokens tokens = redeem(provider, grant);
            access = tokens.getAccessToken().getValue();
            String refresh = Objects.requireNonNullElse(refreshOf(tokens), held.refresh());
            renewed.accept(new ProviderTokens(access, refresh, held.expires()));
            if (tokens.getIDToken() != null) {
              id = validate(provider, tokens.getIDToken(), null).toJSONObject();
            } else if (!account.groupsInUserInfo()) {
              throw refused("the provider gave no new ID token, so the groups are not known");
            }
          }
          return account.after(claims(provider, account.subject(), id, access), config);
        });
  }

  private <T> T talk(Conversation<T> conversation) {
    try {
      OIDCProviderMetadata provider = discovered;
      if (provider == null) {
        Issuer issuer = new Issuer(config.issuer());
        provider = OIDCProviderMetadata.resolve(issuer, PATIENCE_MILLIS, PATIENCE_MILLIS);
        discovered = provider;
      }
      return conversation.with(provider);
    } catch (IOException | GeneralException | ParseException e) {
      throw unavailable("no usable answer came from " + config.issuer() + ": " + e);
    }
  }

  private Scope scope(OIDCProviderMetadata provider) {
    Scope scope = new Scope("openid");
    config.scopes().forEach(scope::add);
    if (config.scopes().isEmpty()) {
      List.of("profile", "email").forEach(scope::add);
      Scope offered = Objects.requireNonNullElse(provider.getScopes(), new Scope());
      IF_OFFERED.stream().filter(offered::contains).forEach(scope::add);
    }
    return scope;
  }

  private OIDCTokens redeem(OIDCProviderMetadata provider, AuthorizationGrant grant)
      throws IOException, GeneralException {
    URI endpoint = provider.getTokenEndpointURI();
    String secret = config.clientSecret();
    TokenRequest.Builder request =
        secret == null
            ? new TokenRequest.Builder(endpoint, client, grant)
            : new TokenRequest.Builder(endpoint, credentials(provider, new Secret(secret)), grant);
    HTTPResponse http = send(request.build().toHTTPRequest());
    TokenResponse response = OIDCTokenResponseParser.parse(http);
    if (response.indicatesSuccess()) {
      return response.toSuccessResponse().getTokens().toOIDCTokens();
    }
    ErrorObject error = response.toErrorResponse().getErrorObject();
    if ("invalid_client".equals(error.getCode())) {
      throw unavailable("the provider does not take console.oidc's client_id and client_secret");
    }
    String said =
        "the provider answered %d: %s (%s)"
            .formatted(http.getStatusCode(), error.getCode(), error.getDescription());
    throw isRefusal(http) ? refused(said) : unavailable(said);
  }

  private ClientAuthentication credentials(OIDCProviderMetadata provider, Secret secret) {
    var methods = provider.getTokenEndpointAuthMethods();
    return methods != null
            && methods.contains(CLIENT_SECRET_POST)
            && !methods.contains(CLIENT_SECRET_BASIC)
        ? new ClientSecretPost(client, secret)
        : new ClientSecretBasic(client, secret);
  }

  /** The keys are fetched each time, so a new one counts at once and a withdrawn one does not. */
  private IDTokenClaimsSet validate(OIDCProviderMetadata provider, JWT token, @Nullable Nonce nonce)
      throws IOException, GeneralException, ParseException {
    HTTPResponse keys = send(new HTTPRequest(HTTPRequest.Method.GET, provider.getJWKSetURI()));
    keys.ensureStatusCode(HTTPResponse.SC_OK);
    var selector =
        new JWSVerificationKeySelector<SecurityContext>(
            JWSAlgorithm.Family.SIGNATURE, new ImmutableJWKSet<>(JWKSet.parse(keys.getBody())));
    try {
      return new IDTokenValidator(provider.getIssuer(), client, selector, null)
          .validate(token, nonce);
    } catch (BadJOSEException | JOSEException e) {
      throw refused("the provider's ID token is not valid: " + e.getMessage());
    }
  }

  /** Adds the UserInfo endpoint's claims to an ID token's. */
  private static Claims claims(
      OIDCProviderMetadata provider, String subject, Map<String, Object> id, String access)
      throws IOException, GeneralException {
    Map<String, Object> userInfo = Map.of();
    URI endpoint = provider.getUserInfoEndpointURI();
    if (endpoint != null) {
      var request = new UserInfoRequest(endpoint, new BearerAccessToken(access));
      HTTPResponse response = send(request.toHTTPRequest());
      if (isRefusal(response)) {
        throw refused("the provider's UserInfo endpoint answered " + response.getStatusCode());
      }
      response.ensureStatusCode(HTTPResponse.SC_OK);
      userInfo = response.getBodyAsJSONObject();
    }
    for (Map<String, Object> claims : List.of(id, userInfo)) {
      if (!claims.isEmpty() && !subject.equals(claims.get("sub"))) {
        throw refused("the provider answered about someone else");
      }
    }
    return new Claims(id, userInfo);
  }

  private static HTTPResponse send(HTTPRequest request) throws IOException {
    request.setConnectTimeout(PATIENCE_MILLIS);
    request.setReadTimeout(PATIENCE_MILLIS);
    request.setFollowRedirects(false);
    return request.send();
  }

  private static boolean isRefusal(HTTPResponse response) {
    return List.of(400, 401, 403).contains(response.getStatusCode());
  }

  private static @Nullable String refreshOf(OIDCTokens tokens) {
    return tokens.getRefreshToken() == null ? null : tokens.getRefreshToken().getValue();
  }
}
