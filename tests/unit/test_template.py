import importlib

from tests.template import FUNCTIONS, ROUTES, TEMPLATE, resources


def statements():
    for policy in resources("AWS::IAM::ManagedPolicy").values():
        yield from policy["PolicyDocument"]["Statement"]
    for function in FUNCTIONS.values():
        for policy in function["Policies"]:
            for statement in policy.get("Statement", []):
                yield statement["Fn::If"][1] if "Fn::If" in statement else statement


def test_no_role_can_update_or_delete_in_the_log():
    on_log = [each for each in statements() if "'LogTable', 'Arn'" in str(each["Resource"])]
    actions = {action for statement in on_log for action in statement["Action"]}
    assert actions == {"dynamodb:PutItem", "dynamodb:Query"}


def test_only_actions_that_take_no_resource_are_granted_on_all():
    broad = {
        action for each in statements() if each["Resource"] == "*" for action in each["Action"]
    }
    assert broad == {
        "dynamodb:ListStreams",
        "states:SendTaskSuccess",
        "sns:CreatePlatformEndpoint",
        "sns:DeleteEndpoint",
        "sns:Publish",
        "sns:SetEndpointAttributes",
    }
    assert not [action for each in statements() for action in each["Action"] if "*" in action]


def test_the_authorizer_trusts_the_pool_and_client_of_the_outputs():
    jwt = TEMPLATE["Resources"]["Api"]["Properties"]["Auth"]["Authorizers"]["Cognito"]
    outputs = TEMPLATE["Outputs"]
    assert jwt["JwtConfiguration"]["audience"] == [outputs["UserPoolClientId"]["Value"]]
    assert jwt["JwtConfiguration"]["issuer"]["Fn::Sub"] == [
        "https://cognito-idp.${AWS::Region}.amazonaws.com/${Pool}",
        {"Pool": outputs["UserPoolId"]["Value"]},
    ]


def test_the_template_sends_each_route_to_the_function_that_has_it():
    in_code = {
        f"{route.method} {route.openapi_path}": folder
        for folder in {folder for folder, _ in ROUTES.values()}
        for app in [importlib.import_module(f"functions.{folder}.handler").app]
        for route in app._static_routes + app._dynamic_routes
    }
    assert in_code == {key: folder for key, (folder, _) in ROUTES.items()}
