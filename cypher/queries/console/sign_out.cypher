// Signs a browser out.
MATCH (browser:SignIn {hash: $hash, name: 'browser'}) DETACH DELETE browser
