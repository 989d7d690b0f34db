//! The operator as a process: how it starts, what it serves, and what it keeps to.

use std::net::{SocketAddr, TcpListener, TcpStream};

use muster_e2e::tunnel::Tunnel;

use crate::harness::{Namespace, Operator, admin, assert_mentions, job, plane, user};

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn it_needs_only_a_kubeconfig_and_serves_only_its_namespace() {
    let (ours, theirs) = (Namespace::without_operator(), Namespace::without_operator());
    let ignored = theirs.submit(&job("mnist").chief());
    let operator = Operator::start(plane().servers.kubeconfig(), &ours.name);
    operator.answer("/readyz", 200);

    ours.run(&job("mnist").chief());
    assert_eq!(ignored.status().observed_generation, None);
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn without_rights_it_is_alive_and_unready_and_says_why_until_it_gets_them() {
    let namespace = Namespace::without_operator();
    let operator = Operator::with_flags(user("newcomer", &namespace.name), &[]);
    namespace.wait_until("a complaint", || operator.log().contains("forbidden"));
    assert_mentions(&operator.log(), &["newcomer", "cannot"]);
    operator.answer("/healthz", 200);
    operator.answer("/readyz", 503);

    let rights = ["--clusterrole=cluster-admin", "--user=newcomer"];
    namespace.kubectl(&[["create", "rolebinding", "muster"].as_slice(), &rights].concat());
    operator.answer("/readyz", 200);
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn it_goes_through_a_proxy_unless_told_not_to() {
    for (exempt, is_proxied) in [("NO_PROXY=.example.com", true), ("NO_PROXY=127.0.0.0/8", false)] {
        let (namespace, proxy) = (Namespace::without_operator(), Tunnel::start().unwrap());
        let arguments = ["--listen=127.0.0.1:0", "--namespace", &namespace.name];
        let variables = [&format!("HTTPS_PROXY={}", proxy.url), exempt];
        let _operator = Operator::with_variables(admin(&namespace.name), &arguments, &variables);
        namespace.run(&job("mnist").chief());
        assert_eq!(proxy.connections() > 0, is_proxied, "{exempt}");
    }
}

#[test]
#[ignore = "needs an API server: cargo xtask test"]
fn given_a_port_alone_it_answers_on_each_kind_of_address_that_the_machine_has() {
    let namespace = Namespace::without_operator();
    let operator = Operator::with_flags(admin(&namespace.name), &["--listen=:0"]);
    let port = operator.address().parse::<SocketAddr>().unwrap().port();
    for host in ["127.0.0.1", "::1"] {
        let exists = TcpListener::bind((host, 0)).is_ok();
        assert_eq!(TcpStream::connect((host, port)).is_ok(), exists, "{host}");
    }
}
