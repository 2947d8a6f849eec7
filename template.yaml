AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: pokerdice - asynchronous poker dice tournaments, event-sourced

# The resources come in sections, in this order:
#
#   What is stored              three tables, and the log group
#   Who plays                   the user pool. Guests are rows of the players table.
#   What the functions share    three layers, and the policies that their roles are made of
#   The HTTP API                the gateway, and seven functions behind it
#   Running a match             the workflow, and its conductor
#   Catching up                 the relay, which reads the log's stream, and the sweeper
#   Notifying players           mail, the WebSocket API, and the notifier
#   Keeping to the budget       the one function that may change a throttle
#   Keeping warm, Alarms

Parameters:
  AllowGuests:
    Description: Whether anyone may sign in with just a name. With auto, it is off with your own pool, but for a takeover.
    Type: String
    AllowedValues: [auto, "true", "false"]
    Default: auto
  PublicReads:
    Description: Whether watching takes no account. With auto, it is on when AllowGuests is.
    Type: String
    AllowedValues: [auto, "true", "false"]
    Default: auto
  AllowedOrigins:
    Description: Other web origins that may call the API, with commas between them, or *
    Type: String
    Default: ""
  Architecture:
    Description: The functions' processor. One build serves both.
    Type: String
    AllowedValues: [arm64, x86_64]
    Default: arm64
  LogRetentionDays:
    Description: How long CloudWatch keeps the functions' logs
    Type: Number
    AllowedValues: [1, 7, 14, 30, 90, 180, 365]
    Default: 30
  ExistingUserPoolId:
    Description: A user pool in this region to use instead of a new one
    Type: String
    Default: ""
  ExistingUserPoolClientId:
    Description: That pool's app client
    Type: String
    Default: ""
  ExistingUserPoolIssuer:
    Description: Which of Cognito's two kinds of issuer that pool has
    Type: String
    AllowedValues: [ORIGINAL, UPDATED]
    Default: ORIGINAL
  DeleteExistingUsers:
    Description: Whether deleting an account also deletes its user from that pool
    Type: String
    AllowedValues: ["true", "false"]
    Default: "false"
  ExistingLogTable:
    Description: A kept or restored log table to use instead of a new one
    Type: String
    Default: ""
  ExistingLogStreamArn:
    Description: That table's stream, of the type NEW_IMAGE
    Type: String
    Default: ""
  ExistingPlayersTable:
    Description: A kept or restored players table to use instead of a new one
    Type: String
    Default: ""
  DomainName:
    Description: Your own address for the API and the web client
    Type: String
    Default: ""
  CertificateArn:
    Description: An ACM certificate for it, in this region
    Type: String
    Default: ""
  EventBusName:
    Description: An EventBridge bus to publish starts, results and ends to
    Type: String
    Default: ""
  WebhookHosts:
    Description: Hosts beside Discord's and Slack's that organisers may post to, with commas between them
    Type: String
    Default: ""
  HostedSignInDomain:
    Description: The domain of that pool's hosted page, for the web client to sign in on
    Type: String
    Default: ""
  ApnsApplicationArn:
    Description: An SNS platform application for APNs. With none, nothing is pushed there.
    Type: String
    Default: ""
  ApnsSandboxApplicationArn:
    Description: The same for the APNs sandbox
    Type: String
    Default: ""
  FcmApplicationArn:
    Description: The same for FCM
    Type: String
    Default: ""
  SenderEmail:
    Description: An address that SES has verified in this region, or one at such a domain. With none, no mail is sent.
    Type: String
    AllowedPattern: "|[^@\\s<>]+@[^@\\s<>]+"
    ConstraintDescription: must be a bare address, such as dice@example.com
    Default: ""
  MonthlyBudget:
    Description: In dollars. The stack estimates what it spends, and keeps to this by itself. 0 switches that off.
    Type: String
    AllowedPattern: "0|([5-9]|[1-9][0-9]+)(\\.[0-9]+)?"
    ConstraintDescription: must be 0, or at least 5. An idle stack would use up much of a smaller budget.
    Default: "20"
  RequestsPerSecond:
    Description: The most that each route takes, from all callers together. A budget lowers it to 2 for each dollar.
    Type: Number
    Default: 200
  GuestsPerSecond:
    Description: The same for guest sign-in
    Type: Number
    Default: 20
  PlayerRequestsPerSecond:
    Description: The most that one instance of a function takes from one player
    Type: Number
    MinValue: 1
    Default: 25
  MaxGuestsPerDay:
    Description: The most new guests in a day
    Type: Number
    Default: 1000
  KeepWarm:
    Description: Whether to call the functions that players wait for every five minutes
    Type: String
    AllowedValues: ["true", "false"]
    Default: "true"
  AlarmEmail:
    Description: An address to subscribe to the alarms' topic
    Type: String
    Default: ""

Rules:
  ADomainHasACertificate:
    RuleCondition: !Not [!Equals [!Ref DomainName, ""]]
    Assertions:
      - Assert: !Not [!Equals [!Ref CertificateArn, ""]]
        AssertDescription: DomainName needs CertificateArn
  ALogTableHasAStream:
    RuleCondition: !Not [!Equals [!Ref ExistingLogTable, ""]]
    Assertions:
      - Assert: !Not [!Equals [!Ref ExistingLogStreamArn, ""]]
        AssertDescription: ExistingLogTable needs ExistingLogStreamArn

Conditions:
  HasDomain: !And [!Not [!Equals [!Ref DomainName, ""]], !Not [!Equals [!Ref CertificateArn, ""]]]
  BusIsOn: !Not [!Equals [!Ref EventBusName, ""]]
  NewLogTable: !Or [!Equals [!Ref ExistingLogTable, ""], !Equals [!Ref ExistingLogStreamArn, ""]]
  NewPlayersTable: !Equals [!Ref ExistingPlayersTable, ""]
  IssuerIsUpdated: !And [!Not [!Condition NewPool], !Equals [!Ref ExistingUserPoolIssuer, UPDATED]]
  KeepsWarm: !Equals [!Ref KeepWarm, "true"]
  HasAlarmEmail: !Not [!Equals [!Ref AlarmEmail, ""]]
  NewPool: !Equals [!Ref ExistingUserPoolId, ""]
  TakesOver: !Not [!And [!Condition NewLogTable, !Condition NewPlayersTable]]
  GuestsAreOn: !Or
    - !Equals [!Ref AllowGuests, "true"]
    - !And [!Equals [!Ref AllowGuests, auto], !Or [!Condition NewPool, !Condition TakesOver]]
  DeletesUsers: !Or [!Condition NewPool, !Equals [!Ref DeleteExistingUsers, "true"]]
  CorsIsOn: !Not [!Equals [!Ref AllowedOrigins, ""]]
  MailIsOn: !Not [!Equals [!Ref SenderEmail, ""]]
  PushIsOn: !Or
    - !Not [!Equals [!Ref ApnsApplicationArn, ""]]
    - !Not [!Equals [!Ref ApnsSandboxApplicationArn, ""]]
    - !Not [!Equals [!Ref FcmApplicationArn, ""]]

Globals:
  Function:
    Runtime: python3.13
    Architectures: [!Ref Architecture]
    Handler: handler.handler
    # CPU comes with memory, and a cold start is mostly CPU.
    MemorySize: 1024
    Timeout: 29
    Layers: [!Ref CoreLayer]
    LoggingConfig:
      LogGroup: !Ref Logs
    Environment:
      Variables:
        ALLOW_GUESTS: !If [GuestsAreOn, "true", "false"]
        PUBLIC_READS: !Ref PublicReads
        LOG_TABLE: !If [NewLogTable, !Ref LogTable, !Ref ExistingLogTable]
        LOG_STREAM: !If [NewLogTable, !GetAtt LogTable.StreamArn, !Ref ExistingLogStreamArn]
        VIEWS_TABLE: !Ref ViewsTable
        PLAYERS_TABLE: !If [NewPlayersTable, !Ref PlayersTable, !Ref ExistingPlayersTable]
        USER_POOL_ID: !If [NewPool, !Ref UserPool, !Ref ExistingUserPoolId]
        USER_POOL_CLIENT_ID: !If [NewPool, !Ref UserPoolClient, !Ref ExistingUserPoolClientId]
        USER_POOL_ISSUER: !Sub
          - https://${Host}.${AWS::Region}.amazonaws.com/${Pool}
          - Host: !If [IssuerIsUpdated, issuer-cognito-idp, cognito-idp]
            Pool: !If [NewPool, !Ref UserPool, !Ref ExistingUserPoolId]
        DELETE_POOL_USERS: !If [DeletesUsers, "true", "false"]
        SOCKET_URL: !Sub wss://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
        AWS_ENDPOINT_URL_APIGATEWAYMANAGEMENTAPI: !Sub https://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
        EVENT_BUS_NAME: !Ref EventBusName
        WEBHOOK_HOSTS: !Ref WebhookHosts
        SENDER_EMAIL: !Ref SenderEmail
        MAIL_CONFIGURATION: !If [MailIsOn, !Ref MailConfiguration, ""]
        MONTHLY_BUDGET: !Ref MonthlyBudget
        MAX_GUESTS_PER_DAY: !Ref MaxGuestsPerDay
        PLAYER_REQUESTS_PER_SECOND: !Ref PlayerRequestsPerSecond
        # Looking for plugins would cost each cold start a search of the layer.
        PYDANTIC_DISABLE_PLUGINS: "1"
        POWERTOOLS_SERVICE_NAME: !Ref AWS::StackName
        HOSTED_SIGN_IN_DOMAIN: !Ref HostedSignInDomain
        PUSH_APNS: !Ref ApnsApplicationArn
        PUSH_APNS_SANDBOX: !Ref ApnsSandboxApplicationArn
        PUSH_FCM: !Ref FcmApplicationArn

Resources:
  # ---------------------------------------------------------------- What is stored

  LogTable:
    Type: AWS::DynamoDB::Table
    Condition: NewLogTable
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: stream, AttributeType: S}
        - {AttributeName: seq, AttributeType: "N"}
      KeySchema:
        - {AttributeName: stream, KeyType: HASH}
        - {AttributeName: seq, KeyType: RANGE}
      StreamSpecification: {StreamViewType: NEW_IMAGE}
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}

  PlayersTable:
    Type: AWS::DynamoDB::Table
    Condition: NewPlayersTable
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}

  ViewsTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
        - {AttributeName: listing, AttributeType: S}
        - {AttributeName: position, AttributeType: S}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      GlobalSecondaryIndexes:
        - IndexName: listings
          KeySchema:
            - {AttributeName: listing, KeyType: HASH}
            - {AttributeName: position, KeyType: RANGE}
          Projection: {ProjectionType: ALL}
      TimeToLiveSpecification: {AttributeName: expires, Enabled: true}

  Logs:
    Type: AWS::Logs::LogGroup
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      RetentionInDays: !Ref LogRetentionDays

  # ---------------------------------------------------------------- Who plays

  # For users whom the operator adds. The logs name them by their ids here, which cannot be made again.
  UserPool:
    Type: AWS::Cognito::UserPool
    Condition: NewPool
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      UserPoolName: !Ref AWS::StackName
      UserPoolTier: LITE
      IssuerConfiguration: {Type: ORIGINAL}
      AdminCreateUserConfig: {AllowAdminCreateUserOnly: true}

  UserPoolClient:
    Type: AWS::Cognito::UserPoolClient
    Condition: NewPool
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      UserPoolId: !Ref UserPool
      ExplicitAuthFlows:
        - ALLOW_ADMIN_USER_PASSWORD_AUTH
        - ALLOW_REFRESH_TOKEN_AUTH
        - ALLOW_USER_SRP_AUTH
      EnableTokenRevocation: true
      PreventUserExistenceErrors: ENABLED
      # The devices of guests from format versions 1 to 3 have nothing else, until they are next seen.
      RefreshTokenValidity: 3650
      # With no list, a token could set an e-mail address or a phone number, and so reset the password.
      WriteAttributes: [locale]

  # ---------------------------------------------------------------- What the functions share

  CoreLayer:
    Type: AWS::Serverless::LayerVersion
    Metadata:
      BuildMethod: makefile
      BuildArchitecture: arm64
    Properties:
      LayerName: !Sub ${AWS::StackName}-core
      ContentUri: layers/core
      CompatibleRuntimes: [python3.13]
      CompatibleArchitectures: [arm64, x86_64]
      RetentionPolicy: Delete

  # The libraries for Web Push, signatures and the pool's tokens, which most requests do not need.
  CryptoLayer:
    Type: AWS::Serverless::LayerVersion
    Metadata:
      BuildMethod: makefile
      BuildArchitecture: arm64
    Properties:
      LayerName: !Sub ${AWS::StackName}-crypto
      ContentUri: layers/core
      CompatibleRuntimes: [python3.13]
      CompatibleArchitectures: [arm64, x86_64]
      RetentionPolicy: Delete

  # The libraries for Swiss pairing and for ratings, which no request has to wait for.
  ReconcileLayer:
    Type: AWS::Serverless::LayerVersion
    Metadata:
      BuildMethod: makefile
      BuildArchitecture: arm64
    Properties:
      LayerName: !Sub ${AWS::StackName}-reconcile
      ContentUri: layers/core
      CompatibleRuntimes: [python3.13]
      CompatibleArchitectures: [arm64, x86_64]
      RetentionPolicy: Delete

  BasePolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      Description: Reading the players table but for its keys, and using the views table
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:BatchGetItem, dynamodb:ConditionCheckItem, dynamodb:GetItem, dynamodb:Query]
            Resource: !If
              - NewPlayersTable
              - !GetAtt PlayersTable.Arn
              - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingPlayersTable}
            Condition:
              ForAllValues:StringNotLike: {"dynamodb:LeadingKeys": [keys]}
          - Effect: Allow
            Action: [dynamodb:BatchGetItem, dynamodb:DeleteItem, dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query, dynamodb:UpdateItem]
            Resource: [!GetAtt ViewsTable.Arn, !Sub "${ViewsTable.Arn}/index/listings"]

  ReadKeysPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      Description: Reading the stack's private keys
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:GetItem, dynamodb:Query]
            Resource: !If
              - NewPlayersTable
              - !GetAtt PlayersTable.Arn
              - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingPlayersTable}
            Condition:
              ForAllValues:StringLike: {"dynamodb:LeadingKeys": [keys]}

  MakeKeysPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      Description: Making a key that is missing
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:PutItem]
            Resource: !If
              - NewPlayersTable
              - !GetAtt PlayersTable.Arn
              - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingPlayersTable}
            Condition:
              ForAllValues:StringLike: {"dynamodb:LeadingKeys": [keys]}

  WriteRostersPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      Description: Writing the rosters of tournaments and series
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:DeleteItem, dynamodb:PutItem]
            Resource: !If
              - NewPlayersTable
              - !GetAtt PlayersTable.Arn
              - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingPlayersTable}
            Condition:
              ForAllValues:StringLike: {"dynamodb:LeadingKeys": ["s_*", "t_*"]}

  # IAM sees an item's partition and the attributes that a request names, but not its sort key.
  WriteSignInsPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      Description: Writing new profiles, codes and sign-outs, but no ban
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:DeleteItem, dynamodb:PutItem]
            Resource: !If
              - NewPlayersTable
              - !GetAtt PlayersTable.Arn
              - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingPlayersTable}
            Condition:
              ForAllValues:StringNotLike: {"dynamodb:LeadingKeys": [actions, budget, heartbeat, keys, "rating#*", reports, service, "s_*", "t_*"]}
              ForAllValues:StringNotEquals: {"dynamodb:Attributes": [banned]}

  WritePlayersPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      Description: Writing and erasing what players own, but making no ban and no code
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:PutItem, dynamodb:UpdateItem]
            Resource: !If
              - NewPlayersTable
              - !GetAtt PlayersTable.Arn
              - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingPlayersTable}
            Condition:
              ForAllValues:StringNotLike: {"dynamodb:LeadingKeys": [actions, budget, keys, service]}
              ForAllValues:StringNotEquals: {"dynamodb:Attributes": [banned, digest]}
          - Effect: Allow
            Action: [dynamodb:DeleteItem]
            Resource: !If
              - NewPlayersTable
              - !GetAtt PlayersTable.Arn
              - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingPlayersTable}
            Condition:
              ForAllValues:StringNotLike: {"dynamodb:LeadingKeys": [actions, budget, keys, service]}

  ReadLogPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      Description: Reading the log, with the secrets of open matches
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:Query]
            Resource: !If
              - NewLogTable
              - !GetAtt LogTable.Arn
              - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingLogTable}

  AppendLogPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      Description: Adding to the log
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:PutItem]
            Resource: !If
              - NewLogTable
              - !GetAtt LogTable.Arn
              - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingLogTable}

  WakePolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      Description: Waking a workflow. The action has no resource type, so its token is what grants it.
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [states:SendTaskSuccess]
            Resource: "*"

  SocketsPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      Description: Sending to open WebSockets
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [execute-api:ManageConnections]
            Resource: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/live/POST/@connections/*

  BusPolicy:
    Type: AWS::IAM::ManagedPolicy
    Condition: BusIsOn
    Properties:
      Description: Publishing for other systems
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [events:PutEvents]
            Resource: !Sub arn:${AWS::Partition}:events:${AWS::Region}:${AWS::AccountId}:event-bus/${EventBusName}

  DeleteUsersPolicy:
    Type: AWS::IAM::ManagedPolicy
    Condition: DeletesUsers
    Properties:
      Description: Deleting the pool's user of a deleted account
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [cognito-idp:AdminDeleteUser]
            Resource: !Sub
              - arn:${AWS::Partition}:cognito-idp:${AWS::Region}:${AWS::AccountId}:userpool/${Pool}
              - Pool: !If [NewPool, !Ref UserPool, !Ref ExistingUserPoolId]

  # ---------------------------------------------------------------- The HTTP API

  # A function's events say which paths are its own, and its handler has the routes. A full match
  # beats one that ends in {proxy+}. Each event is throttled by itself. The functions check the
  # tokens. No event takes the method ANY, since the gateway would then pass on a browser's preflight.
  Api:
    Type: AWS::Serverless::HttpApi
    Properties:
      DefaultRouteSettings:
        ThrottlingRateLimit: !Ref RequestsPerSecond
        ThrottlingBurstLimit: 400
      RouteSettings:
        "POST /v1/auth/guest":
          ThrottlingRateLimit: !Ref GuestsPerSecond
          ThrottlingBurstLimit: 40
        # These have large answers.
        "GET /openapi.json": {ThrottlingRateLimit: 1, ThrottlingBurstLimit: 10}
        "GET /{file}": {ThrottlingRateLimit: 20, ThrottlingBurstLimit: 400}
        "GET /v1/public/matches/{match_id}/{proxy+}": {ThrottlingRateLimit: 20, ThrottlingBurstLimit: 100}
        "GET /v1/public/tournaments/{tournament_id}/{proxy+}": {ThrottlingRateLimit: 50, ThrottlingBurstLimit: 400}
        # The budget throttles these apart from the rest.
        "GET /show/{tournament_id}": {ThrottlingRateLimit: !Ref RequestsPerSecond, ThrottlingBurstLimit: 400}
        "GET /v1/wake": {ThrottlingRateLimit: !Ref RequestsPerSecond, ThrottlingBurstLimit: 400}
        "GET /v1/public/matches/{match_id}": {ThrottlingRateLimit: !Ref RequestsPerSecond, ThrottlingBurstLimit: 400}
        "GET /v1/public/matches/{match_id}/signature": {ThrottlingRateLimit: !Ref RequestsPerSecond, ThrottlingBurstLimit: 400}
        "GET /v1/public/tournaments/{tournament_id}": {ThrottlingRateLimit: !Ref RequestsPerSecond, ThrottlingBurstLimit: 400}
        "GET /v1/public/tournaments/{tournament_id}/signature": {ThrottlingRateLimit: !Ref RequestsPerSecond, ThrottlingBurstLimit: 400}
        "GET /v1/public/series/{proxy+}": {ThrottlingRateLimit: !Ref RequestsPerSecond, ThrottlingBurstLimit: 400}
        "GET /": {ThrottlingRateLimit: !Ref RequestsPerSecond, ThrottlingBurstLimit: 400}
        "GET /.well-known/jwks.json": {ThrottlingRateLimit: !Ref RequestsPerSecond, ThrottlingBurstLimit: 400}
        "GET /v1/config": {ThrottlingRateLimit: !Ref RequestsPerSecond, ThrottlingBurstLimit: 400}
        "GET /v1/health": {ThrottlingRateLimit: !Ref RequestsPerSecond, ThrottlingBurstLimit: 400}
        "POST /v1/auth/email": {ThrottlingRateLimit: !Ref RequestsPerSecond, ThrottlingBurstLimit: 400}
        "POST /v1/auth/email/{proxy+}": {ThrottlingRateLimit: !Ref RequestsPerSecond, ThrottlingBurstLimit: 400}
        "GET /v1/auth/email/unsubscribe": {ThrottlingRateLimit: !Ref RequestsPerSecond, ThrottlingBurstLimit: 400}
        "POST /v1/auth/link": {ThrottlingRateLimit: !Ref RequestsPerSecond, ThrottlingBurstLimit: 400}
        "POST /v1/auth/recover": {ThrottlingRateLimit: !Ref RequestsPerSecond, ThrottlingBurstLimit: 400}
      # SAM takes a function in AllowOrigins only inside one that gives the whole configuration.
      CorsConfiguration: !If
        - CorsIsOn
        - AllowOrigins: !Split [",", !Ref AllowedOrigins]
          AllowMethods: [GET, POST, PUT, PATCH, DELETE]
          AllowHeaders: [authorization, content-type, idempotency-key, if-match, if-none-match]
          ExposeHeaders: [content-disposition, etag, idempotent-replayed, retry-after]
          MaxAge: 7200
        - !Ref AWS::NoValue

  Domain:
    Type: AWS::ApiGatewayV2::DomainName
    Condition: HasDomain
    Properties:
      DomainName: !Ref DomainName
      DomainNameConfigurations:
        - {CertificateArn: !Ref CertificateArn, EndpointType: REGIONAL, SecurityPolicy: TLS_1_2}

  DomainMapping:
    Type: AWS::ApiGatewayV2::ApiMapping
    Condition: HasDomain
    Properties: {ApiId: !Ref Api, DomainName: !Ref Domain, Stage: !Ref Api.Stage}

  AuthFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/auth
      Layers: [!Ref CryptoLayer]
      Policies:
        - !Ref BasePolicy
        - !Ref WriteSignInsPolicy
        - !Ref SocketsPolicy
        - !If
          - MailIsOn
          - Statement:
              - Effect: Allow
                Action: [ses:SendEmail, ses:SendRawEmail]
                Resource:
                  - !Sub arn:${AWS::Partition}:ses:${AWS::Region}:${AWS::AccountId}:identity/*
                  - !Sub arn:${AWS::Partition}:ses:${AWS::Region}:${AWS::AccountId}:configuration-set/${MailConfiguration}
          - !Ref AWS::NoValue
        # SNS's actions on endpoints have no resource type.
        - !If
          - PushIsOn
          - Statement: [{Effect: Allow, Action: [sns:DeleteEndpoint], Resource: "*"}]
          - !Ref AWS::NoValue
        - Statement:
            - Effect: Allow
              Action: [cognito-idp:AdminInitiateAuth]
              Resource: !Sub
                - arn:${AWS::Partition}:cognito-idp:${AWS::Region}:${AWS::AccountId}:userpool/${Pool}
                - Pool: !If [NewPool, !Ref UserPool, !Ref ExistingUserPoolId]
      Events:
        Guest: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/auth/guest"}}
        Link: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/auth/link"}}
        Recover: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/auth/recover"}}
        Refresh: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/auth/refresh"}}
        Hosted: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/auth/hosted"}}
        MailCode: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/auth/email"}}
        MailLinks: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/auth/email/{proxy+}"}}
        MailPage: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/auth/email/unsubscribe"}}
        Email: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/me/email"}}
        SetEmail: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: PUT, Path: "/v1/me/email"}}
        DeleteEmail: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: DELETE, Path: "/v1/me/email"}}
        RecoveryCode: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/me/recovery-code"}}
        LinkCode: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/me/link-codes"}}
        Sessions: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/me/sessions"}}
        SignOut: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: DELETE, Path: "/v1/me/sessions/{session_id}"}}

  PlayersFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/players
      Layers: [!Ref CryptoLayer]
      Policies:
        # Deleting an account resigns its matches, and a block declines challenges.
        - !Ref BasePolicy
        - !Ref ReadLogPolicy
        - !Ref AppendLogPolicy
        - !Ref WritePlayersPolicy
        - !Ref ReadKeysPolicy
        - !Ref MakeKeysPolicy
        - !If
          - PushIsOn
          - Statement: [{Effect: Allow, Action: [sns:CreatePlatformEndpoint, sns:DeleteEndpoint, sns:SetEndpointAttributes], Resource: "*"}]
          - !Ref AWS::NoValue
        - !If [DeletesUsers, !Ref DeleteUsersPolicy, !Ref AWS::NoValue]
      Events:
        Config: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/config"}}
        Health: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/health"}}
        Me: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/me"}}
        Rename: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: PATCH, Path: "/v1/me"}}
        Delete: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: DELETE, Path: "/v1/me"}}
        Blocks: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/me/blocks"}}
        Ticket: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/me/tickets"}}
        PutOwn: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: PUT, Path: "/v1/me/{proxy+}"}}
        DeleteOwn: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: DELETE, Path: "/v1/me/{proxy+}"}}
        Report: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/reports"}}
        Players: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/players"}}
        Dice: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/players/{player_id}/dice"}}
        Leaderboard: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/leaderboard"}}
        OwnRank: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/leaderboard/me"}}

  MatchesFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/matches
      Layers: [!Ref CryptoLayer]
      Policies:
        - !Ref BasePolicy
        - !Ref ReadLogPolicy
        - !Ref AppendLogPolicy
      Events:
        Wake: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/wake"}}
        Inbox: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/me/matches"}}
        Quick: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/quick-match"}}
        Create: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/matches"}}
        Lobby: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/matches"}}
        Read: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/matches/{match_id}"}}
        Parts: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/matches/{match_id}/{proxy+}"}}
        Commands: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/matches/{match_id}/{proxy+}"}}
        # Each move has a throttle to itself, since a clock runs while a player waits.
        Roll: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/matches/{match_id}/roll"}}
        Hold: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/matches/{match_id}/hold"}}
        Settle: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/matches/{match_id}/settle"}}
        PublicRead: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/public/matches/{match_id}"}}
        PublicParts: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/public/matches/{match_id}/{proxy+}"}}

  TournamentsFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/tournaments
      Layers: [!Ref CryptoLayer]
      Policies:
        - !Ref BasePolicy
        - !Ref ReadLogPolicy
        - !Ref AppendLogPolicy
      Events:
        Mine: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/me/tournaments"}}
        Create: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/tournaments"}}
        Public: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/tournaments"}}
        Read: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/tournaments/{tournament_id}"}}
        Parts: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/tournaments/{tournament_id}/{proxy+}"}}
        Join: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/tournaments/{tournament_id}/join"}}
        Withdraw: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/tournaments/{tournament_id}/withdraw"}}
        Seen: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/tournaments/{tournament_id}/seen"}}
        Series: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/series/{series_id}"}}
        SeriesParts: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/series/{series_id}/{proxy+}"}}
        PublicRead: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/public/tournaments/{tournament_id}"}}
        PublicParts: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/public/tournaments/{tournament_id}/{proxy+}"}}
        PublicSeries: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/public/series/{proxy+}"}}

  OrganisingFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/organising
      Layers: [!Ref CryptoLayer]
      Policies:
        - !Ref BasePolicy
        - !Ref ReadLogPolicy
        - !Ref AppendLogPolicy
        - !Ref WriteRostersPolicy
      Events:
        Edit: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: PATCH, Path: "/v1/tournaments/{tournament_id}"}}
        Post: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/tournaments/{tournament_id}/{proxy+}"}}
        Put: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: PUT, Path: "/v1/tournaments/{tournament_id}/{proxy+}"}}
        Delete: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: DELETE, Path: "/v1/tournaments/{tournament_id}/{proxy+}"}}
        Roster: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/tournaments/{tournament_id}/roster"}}
        Consequences: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/tournaments/{tournament_id}/consequences"}}
        Attention: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/tournaments/{tournament_id}/attention"}}
        Webhook: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/tournaments/{tournament_id}/webhook"}}
        SeriesWebhook: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/series/{series_id}/webhook"}}
        SeriesPost: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: POST, Path: "/v1/series/{series_id}/{proxy+}"}}
        SeriesPut: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: PUT, Path: "/v1/series/{series_id}/{proxy+}"}}
        SeriesPatch: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: PATCH, Path: "/v1/series/{series_id}/{proxy+}"}}
        SeriesDelete: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: DELETE, Path: "/v1/series/{series_id}/{proxy+}"}}
        Members: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/series/{series_id}/members"}}

  SignaturesFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/signatures
      Layers: [!Ref CryptoLayer]
      Policies:
        - !Ref BasePolicy
        - !Ref ReadLogPolicy
        - !Ref ReadKeysPolicy
        - !Ref MakeKeysPolicy
      Events:
        Keys: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/.well-known/jwks.json"}}
        Match: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/matches/{match_id}/signature"}}
        Tournament: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/tournaments/{tournament_id}/signature"}}
        PublicMatch: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/public/matches/{match_id}/signature"}}
        PublicTournament: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/v1/public/tournaments/{tournament_id}/signature"}}

  WebFunction:
    Type: AWS::Serverless::Function
    Metadata:
      BuildMethod: makefile
      WorkingDirectory: clients
    Properties:
      CodeUri: functions/web
      Events:
        Page: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/"}}
        OpenApi: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/openapi.json"}}
        Show: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/show/{tournament_id}"}}
        File: {Type: HttpApi, Properties: {ApiId: !Ref Api, Method: GET, Path: "/{file}"}}

  # ---------------------------------------------------------------- Running a match

  MatchWorkflow:
    Type: AWS::Serverless::StateMachine
    Properties:
      DefinitionUri: statemachines/match.asl.json
      DefinitionSubstitutions:
        ConductorArn: !GetAtt ConductorFunction.Arn
      Policies:
        - Statement:
            - Effect: Allow
              Action: [lambda:InvokeFunction]
              Resource: !GetAtt ConductorFunction.Arn

  ConductorFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/conductor
      Timeout: 60
      Policies:
        - !Ref BasePolicy
        - !Ref ReadLogPolicy
        - !Ref AppendLogPolicy
        - !Ref WakePolicy

  # ---------------------------------------------------------------- Catching up

  ReconcilePolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      Description: Starting and waking the workflow of a match
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          # Each step of a rating is recorded.
          - Effect: Allow
            Action: [dynamodb:PutItem]
            Resource: !If
              - NewPlayersTable
              - !GetAtt PlayersTable.Arn
              - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingPlayersTable}
            Condition:
              ForAllValues:StringLike: {"dynamodb:LeadingKeys": ["rating#*"]}
          - Effect: Allow
            Action: [states:StartExecution]
            Resource: !Ref MatchWorkflow
          - Effect: Allow
            Action: [states:DescribeExecution]
            Resource: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:execution:${MatchWorkflow.Name}:*

  RelayFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/relay
      Layers: [!Ref ReconcileLayer]
      Timeout: 90
      Environment:
        Variables:
          MATCH_WORKFLOW: !Ref MatchWorkflow
      Policies:
        - !Ref BasePolicy
        - !Ref ReadLogPolicy
        - !Ref AppendLogPolicy
        - !Ref ReconcilePolicy
        - !Ref WakePolicy
        - !Ref StreamReaderPolicy
        - !If [BusIsOn, !Ref BusPolicy, !Ref AWS::NoValue]

  # A SAM event would add a policy that reads every stream in the account.
  StreamReaderPolicy:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      Description: What the log's two stream readers need
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:DescribeStream, dynamodb:GetRecords, dynamodb:GetShardIterator]
            Resource: !If [NewLogTable, !GetAtt LogTable.StreamArn, !Ref ExistingLogStreamArn]
          - Effect: Allow
            Action: [dynamodb:ListStreams]
            Resource: "*"
          - Effect: Allow
            Action: [sqs:SendMessage]
            Resource: !GetAtt DeadLetters.Arn

  RelaySource:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      FunctionName: !Ref RelayFunction
      EventSourceArn: !If [NewLogTable, !GetAtt LogTable.StreamArn, !Ref ExistingLogStreamArn]
      StartingPosition: TRIM_HORIZON
      BatchSize: 100
      MaximumRetryAttempts: 3
      # A stack that takes over, or has been closed, finds records that are a day old.
      MaximumRecordAgeInSeconds: -1
      DestinationConfig:
        OnFailure: {Destination: !GetAtt DeadLetters.Arn}
      FilterCriteria:
        Filters:
          - Pattern: '{"dynamodb": {"NewImage": {"quiet": {"BOOL": [false]}}}}'

  DeadLetters:
    Type: AWS::SQS::Queue
    DeletionPolicy: Delete
    UpdateReplacePolicy: Delete
    Properties:
      MessageRetentionPeriod: 1209600

  SweeperFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/sweeper
      Layers: [!Ref ReconcileLayer, !Ref CryptoLayer]
      Timeout: 60
      # The next minute's run is the retry.
      EventInvokeConfig: {MaximumRetryAttempts: 0, MaximumEventAgeInSeconds: 60}
      Environment:
        Variables:
          MATCH_WORKFLOW: !Ref MatchWorkflow
          SITE_URL: !If [HasDomain, !Sub "https://${DomainName}", !Sub "https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}"]
          PUSH_CONTACT: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}
      Policies:
        # It also finishes the deletions and the pushes that were cut short.
        - !Ref BasePolicy
        - !Ref ReadLogPolicy
        - !Ref AppendLogPolicy
        - !Ref WritePlayersPolicy
        - !Ref ReadKeysPolicy
        - !Ref ReconcilePolicy
        - !Ref WakePolicy
        - !If [BusIsOn, !Ref BusPolicy, !Ref AWS::NoValue]
        - !If
          - PushIsOn
          - Statement: [{Effect: Allow, Action: [sns:CreatePlatformEndpoint, sns:DeleteEndpoint, sns:Publish, sns:SetEndpointAttributes], Resource: "*"}]
          - !Ref AWS::NoValue
        - !If [DeletesUsers, !Ref DeleteUsersPolicy, !Ref AWS::NoValue]
        - !If
          - MailIsOn
          - Statement:
              - Effect: Allow
                Action: [ses:SendEmail, ses:SendRawEmail]
                Resource:
                  - !Sub arn:${AWS::Partition}:ses:${AWS::Region}:${AWS::AccountId}:identity/*
                  - !Sub arn:${AWS::Partition}:ses:${AWS::Region}:${AWS::AccountId}:configuration-set/${MailConfiguration}
          - !Ref AWS::NoValue
        # A migration goes through all three tables.
        - Statement:
            - Effect: Allow
              Action: [dynamodb:Scan]
              Resource: !If
                - NewLogTable
                - !GetAtt LogTable.Arn
                - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingLogTable}
            - Effect: Allow
              Action: [dynamodb:Scan]
              Resource: !If
                - NewPlayersTable
                - !GetAtt PlayersTable.Arn
                - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingPlayersTable}
            - Effect: Allow
              Action: [dynamodb:Scan]
              Resource: !GetAtt ViewsTable.Arn
      Events:
        EveryMinute:
          Type: Schedule
          Properties:
            Schedule: rate(1 minute)
            Input: '{"grace_seconds": 10}'

  # ---------------------------------------------------------------- Notifying players

  MailConfiguration:
    Type: AWS::SES::ConfigurationSet
    Condition: MailIsOn
    Properties:
      SuppressionOptions: {SuppressedReasons: [BOUNCE, COMPLAINT]}

  SocketApi:
    Type: AWS::ApiGatewayV2::Api
    Properties:
      Name: !Sub ${AWS::StackName}-live
      ProtocolType: WEBSOCKET
      RouteSelectionExpression: $request.body.action

  SocketIntegration:
    Type: AWS::ApiGatewayV2::Integration
    Properties:
      ApiId: !Ref SocketApi
      IntegrationType: AWS_PROXY
      IntegrationUri: !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}:lambda:path/2015-03-31/functions/${SocketsFunction.Arn}/invocations

  SocketConnectRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId: !Ref SocketApi
      RouteKey: $connect
      Target: !Sub integrations/${SocketIntegration}

  SocketDisconnectRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId: !Ref SocketApi
      RouteKey: $disconnect
      Target: !Sub integrations/${SocketIntegration}

  SocketMessageRoute:
    Type: AWS::ApiGatewayV2::Route
    Properties:
      ApiId: !Ref SocketApi
      RouteKey: $default
      Target: !Sub integrations/${SocketIntegration}

  SocketStage:
    Type: AWS::ApiGatewayV2::Stage
    DependsOn: [SocketConnectRoute, SocketDisconnectRoute, SocketMessageRoute]
    Properties:
      ApiId: !Ref SocketApi
      StageName: live
      AutoDeploy: true
      DefaultRouteSettings:
        ThrottlingRateLimit: !Ref RequestsPerSecond
        ThrottlingBurstLimit: 400

  SocketPermission:
    Type: AWS::Lambda::Permission
    Properties:
      Action: lambda:InvokeFunction
      FunctionName: !Ref SocketsFunction
      Principal: apigateway.amazonaws.com
      SourceArn: !Sub arn:${AWS::Partition}:execute-api:${AWS::Region}:${AWS::AccountId}:${SocketApi}/*

  SocketsFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/sockets
      Policies:
        - !Ref BasePolicy
        - !Ref ReadLogPolicy
        - !Ref SocketsPolicy

  NotifierFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/notifier
      # The start of the largest tournament is 4,096 pushes.
      Timeout: 300
      Layers: [!Ref CryptoLayer]
      Environment:
        Variables:
          PUSH_CONTACT: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}
      Policies:
        - !Ref BasePolicy
        - !Ref ReadLogPolicy
        - !Ref ReadKeysPolicy
        - !Ref StreamReaderPolicy
        - !If
          - PushIsOn
          - Statement: [{Effect: Allow, Action: [sns:CreatePlatformEndpoint, sns:Publish, sns:SetEndpointAttributes], Resource: "*"}]
          - !Ref AWS::NoValue
        - !Ref SocketsPolicy

  NotifierSource:
    Type: AWS::Lambda::EventSourceMapping
    Properties:
      FunctionName: !Ref NotifierFunction
      EventSourceArn: !If [NewLogTable, !GetAtt LogTable.StreamArn, !Ref ExistingLogStreamArn]
      StartingPosition: TRIM_HORIZON
      BatchSize: 100
      MaximumRetryAttempts: 2
      # A stack that takes over, or has been closed, finds records that are a day old.
      MaximumRecordAgeInSeconds: -1
      DestinationConfig:
        OnFailure: {Destination: !GetAtt DeadLetters.Arn}

  # ---------------------------------------------------------------- Keeping to the budget

  BudgetFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/budget
      # The next run is the retry.
      EventInvokeConfig: {MaximumRetryAttempts: 0, MaximumEventAgeInSeconds: 60}
      Environment:
        Variables:
          REQUESTS_PER_SECOND: !Ref RequestsPerSecond
          GUESTS_PER_SECOND: !Ref GuestsPerSecond
          HTTP_API: !Ref Api
          SOCKET_API: !Ref SocketApi
          LOG_GROUP: !Ref Logs
          HTTP_FUNCTIONS: !Sub >-
            auth=${AuthFunction} players=${PlayersFunction} matches=${MatchesFunction} tournaments=${TournamentsFunction}
            organising=${OrganisingFunction} signatures=${SignaturesFunction} web=${WebFunction}
          OTHER_FUNCTIONS: !Sub >-
            conductor=${ConductorFunction} relay=${RelayFunction} sweeper=${SweeperFunction}
            sockets=${SocketsFunction} notifier=${NotifierFunction}
      Policies:
        - !Ref BasePolicy
        - Statement:
            - Effect: Allow
              Action: [dynamodb:PutItem]
              Resource: !If
                - NewPlayersTable
                - !GetAtt PlayersTable.Arn
                - !Sub arn:${AWS::Partition}:dynamodb:${AWS::Region}:${AWS::AccountId}:table/${ExistingPlayersTable}
              Condition:
                ForAllValues:StringLike: {"dynamodb:LeadingKeys": [budget]}
            # The action has no resource type.
            - Effect: Allow
              Action: [cloudwatch:GetMetricData]
              Resource: "*"
            - Effect: Allow
              Action: [apigateway:GET, apigateway:PATCH]
              Resource:
                - !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}::/apis/${Api}/stages/*
                - !Sub arn:${AWS::Partition}:apigateway:${AWS::Region}::/apis/${SocketApi}/stages/*
      Events:
        EveryFiveMinutes: {Type: Schedule, Properties: {Schedule: rate(5 minutes)}}

  # ---------------------------------------------------------------- Keeping warm

  KeepWarmRule:
    Type: AWS::Events::Rule
    Condition: KeepsWarm
    Properties:
      ScheduleExpression: rate(5 minutes)
      Targets:
        - {Id: auth, Arn: !GetAtt AuthFunction.Arn, Input: '{"keep_warm": true}'}
        - {Id: matches, Arn: !GetAtt MatchesFunction.Arn, Input: '{"keep_warm": true}'}
        - {Id: conductor, Arn: !GetAtt ConductorFunction.Arn, Input: '{"keep_warm": true}'}
        - {Id: relay, Arn: !GetAtt RelayFunction.Arn, Input: '{"keep_warm": true}'}
        - {Id: notifier, Arn: !GetAtt NotifierFunction.Arn, Input: '{"keep_warm": true}'}

  KeepAuthWarm:
    Type: AWS::Lambda::Permission
    Condition: KeepsWarm
    Properties: {Action: "lambda:InvokeFunction", FunctionName: !Ref AuthFunction, Principal: events.amazonaws.com, SourceArn: !GetAtt KeepWarmRule.Arn}

  KeepMatchesWarm:
    Type: AWS::Lambda::Permission
    Condition: KeepsWarm
    Properties: {Action: "lambda:InvokeFunction", FunctionName: !Ref MatchesFunction, Principal: events.amazonaws.com, SourceArn: !GetAtt KeepWarmRule.Arn}

  KeepConductorWarm:
    Type: AWS::Lambda::Permission
    Condition: KeepsWarm
    Properties: {Action: "lambda:InvokeFunction", FunctionName: !Ref ConductorFunction, Principal: events.amazonaws.com, SourceArn: !GetAtt KeepWarmRule.Arn}

  KeepRelayWarm:
    Type: AWS::Lambda::Permission
    Condition: KeepsWarm
    Properties: {Action: "lambda:InvokeFunction", FunctionName: !Ref RelayFunction, Principal: events.amazonaws.com, SourceArn: !GetAtt KeepWarmRule.Arn}

  KeepNotifierWarm:
    Type: AWS::Lambda::Permission
    Condition: KeepsWarm
    Properties: {Action: "lambda:InvokeFunction", FunctionName: !Ref NotifierFunction, Principal: events.amazonaws.com, SourceArn: !GetAtt KeepWarmRule.Arn}

  # ---------------------------------------------------------------- Alarms: see docs/operating.md

  Alarms:
    Type: AWS::SNS::Topic

  AlarmSubscription:
    Type: AWS::SNS::Subscription
    Condition: HasAlarmEmail
    Properties:
      TopicArn: !Ref Alarms
      Protocol: email
      Endpoint: !Ref AlarmEmail

  ServerErrorsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The API answered 5xx
      AlarmActions: [!Ref Alarms]
      Namespace: AWS/ApiGateway
      MetricName: 5xx
      Dimensions: [{Name: ApiId, Value: !Ref Api}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching

  RelayAgeAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The relay is over five minutes behind the log
      AlarmActions: [!Ref Alarms]
      Namespace: AWS/Lambda
      MetricName: IteratorAge
      Dimensions: [{Name: FunctionName, Value: !Ref RelayFunction}]
      Statistic: Maximum
      Period: 300
      # A stack that takes over a table begins with a day's old records, and is soon through them.
      EvaluationPeriods: 2
      ComparisonOperator: GreaterThanThreshold
      Threshold: 300000
      TreatMissingData: notBreaching

  NotifierAgeAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The notifier is over five minutes behind the log
      AlarmActions: [!Ref Alarms]
      Namespace: AWS/Lambda
      MetricName: IteratorAge
      Dimensions: [{Name: FunctionName, Value: !Ref NotifierFunction}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 2
      ComparisonOperator: GreaterThanThreshold
      Threshold: 300000
      TreatMissingData: notBreaching

  DeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A batch of stream records failed for good
      AlarmActions: [!Ref Alarms]
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt DeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching

  FailedExecutionsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A match's execution failed
      AlarmActions: [!Ref Alarms]
      Namespace: AWS/States
      MetricName: ExecutionsFailed
      Dimensions: [{Name: StateMachineArn, Value: !Ref MatchWorkflow}]
      Statistic: Sum
      Period: 300
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching

  GuestsAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The guests of the last day are 80% of MaxGuestsPerDay
      AlarmActions: [!Ref Alarms]
      Namespace: pokerdice
      MetricName: GuestQuotaPercent
      Dimensions: [{Name: service, Value: !Ref AWS::StackName}]
      Statistic: Sum
      Period: 86400
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanOrEqualToThreshold
      Threshold: 80
      TreatMissingData: notBreaching

  BudgetAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: The stack is saving or resting to keep its budget, or cannot keep it. See `pokerdice admin status`.
      AlarmActions: [!Ref Alarms]
      OKActions: [!Ref Alarms]
      Namespace: pokerdice
      MetricName: OverBudget
      Dimensions: [{Name: service, Value: !Ref AWS::StackName}]
      Statistic: Maximum
      Period: 600
      EvaluationPeriods: 1
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: notBreaching

  OverdueAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmDescription: A match or tournament is stuck, or the sweeper is not running
      AlarmActions: [!Ref Alarms]
      Namespace: pokerdice
      MetricName: Overdue
      Dimensions: [{Name: service, Value: !Ref AWS::StackName}]
      Statistic: Maximum
      Period: 300
      EvaluationPeriods: 2
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      TreatMissingData: breaching

Outputs:
  Version:
    Description: The release that is deployed. `pokerdice admin` reads it here, since a closed stack answers no request.
    Value: "0.2.0"
  ApiUrl:
    Description: The address that clients call. A browser gets the web client there.
    Value: !If
      - HasDomain
      - !Sub https://${DomainName}
      - !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}
  DomainTarget:
    Condition: HasDomain
    Description: What the DNS record of DomainName must be an alias of
    Value: !GetAtt Domain.RegionalDomainName
  DomainTargetZoneId:
    Condition: HasDomain
    Description: The hosted zone of that alias, for Route 53
    Value: !GetAtt Domain.RegionalHostedZoneId
  LogTableName:
    Value: !If [NewLogTable, !Ref LogTable, !Ref ExistingLogTable]
  LogStreamArn:
    Value: !If [NewLogTable, !GetAtt LogTable.StreamArn, !Ref ExistingLogStreamArn]
  PlayersTableName:
    Value: !If [NewPlayersTable, !Ref PlayersTable, !Ref ExistingPlayersTable]
  SocketUrl:
    Description: The WebSocket's address, which /v1/config also gives
    Value: !Sub wss://${SocketApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}/live
  Region:
    Value: !Ref AWS::Region
  UserPoolId:
    Value: !If [NewPool, !Ref UserPool, !Ref ExistingUserPoolId]
  UserPoolClientId:
    Value: !If [NewPool, !Ref UserPoolClient, !Ref ExistingUserPoolClientId]
  MatchWorkflowArn:
    Description: Has one execution for each match in play
    Value: !Ref MatchWorkflow
  LogGroup:
    Description: Where every function logs
    Value: !Ref Logs
  AlarmTopicArn:
    Description: Subscribe to this to hear of every alarm
    Value: !Ref Alarms
